"""What every part needs: the clock, the scheduler, supervised tasks, logs, refusals, throttles,
and reading the names, times and time zones that people type.
"""
