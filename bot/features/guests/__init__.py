"""People without Discord: inviting them, seating them, and admitting them to the club."""
