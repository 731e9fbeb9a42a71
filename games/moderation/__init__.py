"""What staff do, and what visitors report to them."""
