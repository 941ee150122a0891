"""What a run can be handed in as: pictures, step tables, reports and traces."""
