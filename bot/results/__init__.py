"""The one place where a result is entered, corrected or voided."""
