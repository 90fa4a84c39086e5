"""An audit engine that gives every record a verdict of true, false or uncertain."""
