@echo off
rem Double-click this to start the bot. With no token, it offers the demo or set-up.
rem With arguments, it runs that command instead: scripts\run.cmd doctor
setlocal
set "launch=%~dp0launch.py"
set "check=import sys; sys.exit(sys.version_info < (3, 6))"
set status=1
if not exist "%launch%" goto zipped

rem Each is tried, because Windows has a "python" that only points to its shop.
set found=python
if defined PYTHON set found="%PYTHON%"
%found% -c "%check%" >nul 2>nul
if %errorlevel%==0 goto start
set found=py -3
%found% -c "%check%" >nul 2>nul
if %errorlevel%==0 goto start
echo The bot needs Python, which is free. Install Python 3.13 from
echo https://www.python.org/downloads/ and then start this again.
goto end

:zipped
echo The rest of the bot is missing. If this is inside a ZIP file, right-click that file,
echo choose Extract All, and start this again from the new folder.
goto end

:start
%found% "%launch%" %*
set status=%errorlevel%

:end
rem After a double click, the window would close before the error could be read.
if not %status%==0 if "%~1"=="" pause
exit /b %status%
