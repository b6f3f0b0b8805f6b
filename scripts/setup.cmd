@echo off
rem Double-click this to set the bot up again: for a new token, or the card table.
setlocal
if exist "%~dp0run.cmd" (call "%~dp0run.cmd" setup) else echo Extract the ZIP file first.
set status=%errorlevel%
pause
exit /b %status%
