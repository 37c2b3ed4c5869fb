"""The party moves as one: an autopilot that only ever chooses the next ordinary move."""
