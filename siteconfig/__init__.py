"""What an operator customises in the admin: the site's name, logo, sign-up rules and pages."""
