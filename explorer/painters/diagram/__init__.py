"""Drawing named nodes on a plane, with edges between them."""
