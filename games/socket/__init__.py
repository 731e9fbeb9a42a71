"""What every socket shares: the handshake, messages, their pace, and read-only feeds."""
