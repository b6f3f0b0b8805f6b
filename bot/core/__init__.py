"""What every part needs: the clock, the scheduler, supervised tasks, logs, refusals, throttles."""
