"""The main window, which assembles the editors, views and features.

`launch` starts the `application`, which opens the `main_window`. Its parts are in `menus`, `toolbar` and `panels`;
`work` holds the open problems and keeps them safe.
"""
