"""Winnable deals and their levels."""
