"""The frame around every page, and the pages that belong to no feature."""
