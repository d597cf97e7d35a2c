choco install cmake
if errorlevel 1 setx PATH "%PATH:a=b%;%1"
