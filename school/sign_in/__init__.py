"""Every way in: pictures, cards, passwords, one-time links and OpenID Connect."""
