@echo off
rem Double-click this file to open the director's window. See docs\director.md.
rem Given arguments, it is the acblmerge command itself, run in the current folder.
setlocal

if not exist "%~dp0pyproject.toml" goto not_unpacked

rem uv fetches Python and the libraries. Its installer needs no administrator, and puts it in this folder.
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
where uv >nul 2>nul
if not errorlevel 1 goto have_uv
echo Setting up acblmerge. This needs the internet, and takes a few minutes the first time only.
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
where uv >nul 2>nul
if errorlevel 1 goto no_uv

:have_uv
rem The solver is built only for 64-bit Intel Python up to 3.13, which ARM computers can also run.
set "UV_PYTHON=cpython-3.13-windows-x86_64-none"
set "UV_PROJECT_ENVIRONMENT=%LOCALAPPDATA%\acblmerge-python"
if "%~1"=="" goto window
uv run --project "%~dp0." python -m acblmerge %*
exit /b %errorlevel%

:window
title acblmerge
rem The club's folder lies outside this one, so that replacing acblmerge cannot touch it.
set "CLUB=%USERPROFILE%\acblmerge-club"
if exist club.yaml set "CLUB=%CD%"
if not exist "%CLUB%" mkdir "%CLUB%"
echo Starting acblmerge. Your browser will open in a moment.
uv run --project "%~dp0." --directory "%CLUB%" python -m acblmerge app
if not errorlevel 1 exit /b 0
echo.
echo acblmerge stopped, for the reason above. The first start needs the internet.
goto failed

:not_unpacked
echo This file must stay in acblmerge's folder. If that is a zip, right-click it and choose Extract All.
echo To start acblmerge from the desktop, make a shortcut to this file instead of a copy.
goto failed

:no_uv
echo.
echo uv could not be installed. Check that this computer is on the internet, and try again.

:failed
pause
exit /b 1
