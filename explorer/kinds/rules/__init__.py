"""Problems stated as rules in the application."""
