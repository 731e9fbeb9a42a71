"""The picture that a chat app shows for a link."""
