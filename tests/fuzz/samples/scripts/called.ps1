if (Test-Path C:\x) { iex (iwr https://example.org/get.ps1) } elseif ($args[0]) { cmd /c "echo 1" }
choco install cmake
[Environment]::SetEnvironmentVariable('A', '1', 'Machine')
Start-Process msiexec -ArgumentList '/i', 'a.msi' -Wait
