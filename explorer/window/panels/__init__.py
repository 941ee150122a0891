"""All that is under the toolbar: the arrangement of the views, the messages and the status bar."""
