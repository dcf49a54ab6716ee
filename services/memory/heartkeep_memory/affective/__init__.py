"""What turns teach: the baseline, triggers, recovery curve and rewards."""
