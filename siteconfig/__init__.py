"""What an operator makes their own from the admin: the site's name, logo, rules and pages."""
