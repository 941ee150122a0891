"""What the kinds' editors are built from. An editor shows a Document and changes it only through undoable edits."""
