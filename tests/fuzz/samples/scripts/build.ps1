<# Tools first #>
param([string]$Type = "Debug")
$ErrorActionPreference = 'Stop'
$env:OUT = "$pwd\build-$($Type.ToLower())"
$options = @{ A = 1; B = @('x', "y`"z") }
choco install ninja `
  --version 1.11.1
function Build($folder) { & cmake --build $folder; if ($LASTEXITCODE -ne 0) { exit 1 } }
foreach ($t in "Debug", "Release") { Build (Join-Path $env:OUT $t) }
try { Get-ChildItem . | ForEach-Object { Remove-Item -Recurse $_ } } catch { throw } finally { cd .. }
switch ($Type) { 'Debug' { ctest -j2 *> out.txt } default { } }
@"
A=${env:OUT}
"@ | Out-File -Append $env:GITHUB_ENV
. .\called.ps1 -Name one
