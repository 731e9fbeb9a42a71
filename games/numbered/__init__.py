"""The pages of numbered deals."""
