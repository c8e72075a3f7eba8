"""What the labs draw on: readouts, wording, shapes, data and the stops of a slider."""
