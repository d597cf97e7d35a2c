@echo off
setlocal EnableDelayedExpansion
rem Tools first
set "OUT=%CD%\build" & set /a N=1+2
if not exist "%OUT%" (mkdir "%OUT%") else (echo ^(there^) > nul)
if /i "%RUNNER_OS:~0,3%"=="Win" goto :build
choco install ninja ^
  --version 1.11.1
:build
for %%t in (Debug Release) do cmake --build !OUT! --config %%t || exit /b 1
for /f "tokens=2" %%v in ('cmake --version') do set V=%%v
call "%~dp0called.cmd" one 2>&1 | findstr x
powershell -Command "ctest -j2"
