"""Every write, as typed functions. Views, sockets and the admin only translate."""
