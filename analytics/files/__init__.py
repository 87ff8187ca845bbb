"""Tables of answers from outside the site, for `flipsum analyse`. No database is needed."""
