@echo off
rem Runs acblmerge from this folder. For most directors acblmerge-setup.exe is easier: see docs\director.md.
rem Double-clicked, it opens the director's window. Given arguments, it is the acblmerge command itself.
setlocal

if not exist "%~dp0pyproject.toml" goto not_unpacked
set "SOURCE=%~dp0"
set "LIBRARIES=%LOCALAPPDATA%\acblmerge-python"
set "PYTHON=%LIBRARIES%\Scripts\python.exe"
set "PACKAGES=%LIBRARIES%\Lib\site-packages"
rem Our Python must not be led to another's libraries.
set "PYTHONHOME="
set "PYTHONPATH=%SOURCE%."

rem Once it is set up for these two files, it starts without uv or the internet.
if not exist "%PYTHON%" goto set_up
"%PYTHON%" -I -c "import filecmp, sys; sys.exit(len(filecmp.cmpfiles(*sys.argv[1:], ['pyproject.toml', 'constraints.txt'], False)[0]) < 2)" "%SOURCE%." "%LIBRARIES%"
if "%errorlevel%"=="0" goto ready

:set_up
echo Setting up acblmerge. This needs the internet, and takes a few minutes the first time only. 1>&2
rem uv fetches Python and the libraries. Its installer needs no administrator, and puts it in this folder.
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
uv --version >nul 2>nul
if "%errorlevel%"=="0" goto have_uv
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex" 1>&2

:have_uv
rem The solver is built only for 64-bit Intel Python up to 3.13, which ARM computers can also run.
uv venv --quiet --no-project --allow-existing --python cpython-3.13-windows-x86_64-none "%LIBRARIES%"
if not "%errorlevel%"=="0" goto not_set_up
pushd "%SOURCE%"
uv pip install --python "%PYTHON%" --requirement pyproject.toml --constraint constraints.txt
set "STATUS=%errorlevel%"
popd
if not "%STATUS%"=="0" goto not_set_up
rem The solver needs Microsoft's C++ runtime, which a new Windows lacks. numpy brings a copy, under a longer name.
pushd "%PACKAGES%\numpy.libs"
for %%F in (msvcp140*.dll) do copy /y "%%F" "..\endplay\_dds\msvcp140.dll" >nul
popd
copy /y "%SOURCE%pyproject.toml" "%LIBRARIES%" >nul
copy /y "%SOURCE%constraints.txt" "%LIBRARIES%" >nul

:ready
if "%~1"=="" goto window
"%PYTHON%" -P -m acblmerge %*
exit /b %errorlevel%

:window
title acblmerge
rem The club's folder lies outside this one, so that replacing acblmerge cannot touch it.
if exist club.yaml goto start
if exist club.yaml.txt goto start
if not exist "%USERPROFILE%\acblmerge-club" mkdir "%USERPROFILE%\acblmerge-club"
cd /d "%USERPROFILE%\acblmerge-club"
if not "%errorlevel%"=="0" goto failed

:start
echo Starting acblmerge. Your browser will open in a moment.
"%PYTHON%" -P -m acblmerge app
rem A crash leaves a negative status, which "if errorlevel 1" would take for success.
if "%errorlevel%"=="0" exit /b 0
echo.
echo acblmerge stopped, with status %errorlevel%. Your games are safe: start it again.
goto failed

:not_unpacked
echo This file must stay in acblmerge's folder. If that is a zip, right-click it and choose Extract All.
echo To start acblmerge from the desktop, make a shortcut to this file instead of a copy.
goto failed

:not_set_up
echo.
echo acblmerge could not be set up, for the reason above. Check that this computer is on the internet, and
echo try again. Or use acblmerge-setup.exe, which needs no internet.

:failed
rem A script that gave arguments has nobody to press a key.
if "%~1"=="" pause
exit /b 1
