"""The application: window, command line and exports."""
