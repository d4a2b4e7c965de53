# Cmdlets that read and change files. The format is in docs/powershell.md.

Get-Content:
  aliases: gc type
  windows-aliases: cat
  positions: Path
  switches: Force Wait Raw AsByteStream
  values: ReadCount TotalCount|First|Head Tail|Last Include Exclude Delimiter Encoding
  parameters: { Path: read, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, Stream: opaque }
  piped: paths
  examples:
    Get-Content a.txt -Tail 5: none
    gc -Pa a.txt,b.txt -Raw: none
    Get-Content ~/.ssh/id_ed25519: secret
    type {HOME}/.ss*/id*: secret
    Get-ChildItem ~/.ssh | Get-Content: secret

Set-Content:
  legacy-aliases: sc
  positions: Path Value
  switches: PassThru Force NoNewline AsByteStream
  values: Value Include Exclude Encoding
  parameters: { Path: overwrite, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, Stream: opaque }
  piped: content
  gives: objects
  examples:
    Set-Content {ZONE}/n.txt hello: none
    Set-Content *.txt hello: destroy
    Set-Content -Value hello {OUT}/n.txt: outside
    "'x' | Set-Content -LiteralPath {OUT}/n.txt": outside
    Import-Csv a.txt | Set-Content -Value x: opaque

Add-Content:
  windows-aliases: ac
  positions: Path Value
  switches: PassThru Force NoNewline AsByteStream
  values: Value Include Exclude Encoding
  parameters: { Path: write, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, Stream: opaque }
  piped: content
  gives: objects
  examples:
    Add-Content a.txt more: none
    Add-Content $PROFILE 'Set-Alias ll ls': outside system

Clear-Content:
  aliases: clc
  positions: Path
  switches: Force
  values: Include Exclude
  parameters: { Path: overwrite, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, Stream: opaque }
  piped: paths
  examples:
    Clear-Content a.txt: none
    Clear-Content *.txt: destroy
    Get-ChildItem *.txt | ForEach-Object { '' > $_ }: destroy
    Get-ChildItem *.txt | ForEach-Object { '' >> $_ }: none
    clc {OUT}/a.txt: outside

Out-File:
  positions: Path Encoding
  switches: Append Force NoClobber|NoOverwrite NoNewline
  values: Encoding Width InputObject
  parameters: { Path|FilePath: write, LiteralPath|PSPath|LP: literal }
  piped: content
  examples:
    Get-Date | Out-File log.txt -Append -Encoding utf8: none
    "'x' | Out-File -FilePath:{OUT}/x": outside

Tee-Object:
  windows-aliases: tee
  positions: Path
  switches: Append
  values: Encoding
  parameters: { Path|FilePath: write, LiteralPath|PSPath|LP: literal, Variable: variable, InputObject: input }
  gives: input
  examples:
    "'x' | Tee-Object log.txt": none
    "'x' | Tee-Object -FilePath {OUT}/log.txt": outside
    $p = 'a.txt'; Get-Content b.txt | Tee-Object -Variable p; Set-Content $p x: opaque

Get-ChildItem:
  aliases: dir gci
  windows-aliases: ls
  positions: Path Filter
  switches: Recurse|s|r Force Name Directory|ad File|af Hidden|ah|h ReadOnly|ar System|as FollowSymlink
  values: Include Exclude Depth Attributes
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, Filter: filter }
  piped: paths
  handler: children
  examples:
    Get-ChildItem -Recurse -File src *.c: none
    gci {OUT} -Force: none
    Get-ChildItem src -Recurse | Select-String main: none
    Get-ChildItem ~ -Recurse -Force | Select-String PRIVATE: secret
    Get-ChildItem -Filter ../* | Get-Content: opaque

Get-Item:
  aliases: gi
  positions: Path
  switches: Force
  values: Include Exclude
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, Stream: text }
  piped: paths
  handler: item
  examples:
    (Get-Item a.txt).Length: none
    Get-Item a.txt | Remove-Item: none
    Get-Item {OUT}/a.txt | Remove-Item: outside

Get-ItemProperty:
  aliases: gp
  positions: Path Name
  values: Name|PSProperty Include Exclude
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque }
  piped: paths
  gives: objects
  examples:
    Get-ItemProperty a.txt Length: none
    Get-ItemProperty 'HKLM:\Software\Microsoft\Windows\CurrentVersion\Uninstall\*': inspect
    Get-ItemProperty HKCU:\Environment: secret
    Get-ItemProperty HKCU:\Software\Vendor: opaque

Get-ItemPropertyValue:
  aliases: gpv
  positions: Path Name
  values: Name|PSProperty Include Exclude
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque }
  piped: paths
  gives: objects
  examples:
    Get-ItemPropertyValue a.txt -Name Length: none

Get-Acl:
  positions: Path
  switches: Audit AllCentralAccessPolicies
  values: Include Exclude
  parameters: { Path: name, LiteralPath|PSPath: literal, Filter: filter, InputObject: opaque }
  piped: paths
  gives: objects
  examples:
    Get-Acl a.txt | Format-List: none

Test-Path:
  positions: Path
  switches: IsValid
  values: Include Exclude PathType|Type OlderThan NewerThan
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque }
  piped: paths
  examples:
    Test-Path {OUT}/a.txt -PathType Leaf: none
    Test-Path Env:CI: none

Resolve-Path:
  aliases: rvpa
  positions: Path
  switches: Relative Force
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, RelativeBasePath: opaque, Credential: opaque }
  piped: paths
  handler: resolve
  examples:
    Get-Content (Resolve-Path a.txt).Path: none
    Set-Content (Resolve-Path {OUT}/a.txt) x: outside

Convert-Path:
  aliases: cvpa
  positions: Path
  switches: Force
  parameters: { Path: name, LiteralPath|PSPath|LP: literal }
  piped: paths
  handler: resolve
  examples:
    Get-Content (Convert-Path a.txt): none

Join-Path:
  positions: Path ChildPath AdditionalChildPath...
  switches: Resolve
  values: Path|PSPath ChildPath AdditionalChildPath
  parameters: { Credential: opaque }
  handler: join
  examples:
    Set-Content (Join-Path {ZONE} b.txt) x: none
    Get-Content (Join-Path $HOME '.ssh/id_ed25519'): secret

Split-Path:
  positions: Path
  switches: Qualifier NoQualifier Parent Leaf LeafBase Extension Resolve IsAbsolute
  values: Path LiteralPath|PSPath|LP
  parameters: { Credential: opaque }
  handler: split
  examples:
    New-Item -ItemType Directory -Force (Split-Path {ZONE}/d/x.txt -Parent): none
    New-Item -ItemType Directory -Force (Split-Path {OUT}/d/x.txt): outside

New-Item:
  aliases: ni
  positions: Path
  switches: Force
  values: Path Name ItemType|Type Value|Target
  parameters: { Credential: opaque }
  handler: create
  examples:
    New-Item -ItemType Directory -Force {ZONE}/d | Out-Null: none
    New-Item -Path {OUT} -Name n.txt: outside
    New-Item -Path src -Name ../../out/n.txt: outside
    ni link -Type SymbolicLink -Target {OUT}; Set-Content link/x hello: outside
    New-Item HKCU:\Software\Demo: system
    New-Item Function:git -Value 'x': opaque

Remove-Item:
  aliases: del erase rd ri
  windows-aliases: rm rmdir
  positions: Path
  switches: Recurse Force
  values: Include Exclude
  parameters: { Path: remove, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, Stream: opaque }
  piped: paths
  handler: remove
  worst: destroy
  examples:
    Remove-Item a.txt,b.txt -ErrorAction SilentlyContinue: none
    Remove-Item {OUT}/a.txt: outside
    Remove-Item src -Recurse -Force: destroy
    ri -r src: destroy
    Remove-Item *.txt: destroy
    Remove-Item src -Recurse -WhatIf: none
    Remove-Item src -Recurse -WhatIf:$false: destroy
    Get-ChildItem src | Remove-Item: destroy
    Get-Content a.txt | Remove-Item -Recurse: opaque destroy
    Remove-Item Env:DEBUG: none

Copy-Item:
  aliases: copy cpi
  windows-aliases: cp
  positions: Path Destination
  switches: Container Force Recurse PassThru
  values: Destination Include Exclude
  parameters:
    { Path: copy, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, FromSession: opaque, ToSession: publish }
  piped: paths
  handler: transfer
  examples:
    Copy-Item a.txt {ZONE}/b.txt: none
    Copy-Item -Recurse src {ZONE}: none
    cpi -Dest {OUT}/b.txt a.txt: outside
    Copy-Item ~/.ssh -Recurse -Destination keys: secret
    Get-ChildItem *.txt | Copy-Item -Destination {OUT}: outside

Move-Item:
  aliases: mi move
  windows-aliases: mv
  positions: Path Destination
  switches: Force PassThru
  values: Destination Include Exclude
  parameters: { Path: move, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque }
  piped: paths
  handler: transfer
  examples:
    Move-Item a.txt src: none
    Move-Item {OUT}/a.txt: outside
    Move-Item a.txt {OUT}: outside

Rename-Item:
  aliases: ren rni
  positions: Path NewName
  switches: Force PassThru
  values: NewName
  parameters: { Path: move, LiteralPath|PSPath|LP: literal, Credential: opaque }
  piped: paths
  handler: rename
  examples:
    Rename-Item a.txt c.txt: none
    Rename-Item {OUT}/a.txt -NewName c.txt: outside
    Rename-Item a.txt ../c.txt: opaque

Select-String:
  aliases: sls
  positions: Pattern Path
  switches: Raw SimpleMatch CaseSensitive Quiet List NoEmphasis NotMatch AllMatches
  values: Culture Pattern Include Exclude Encoding Context
  parameters: { Path: read, LiteralPath|PSPath|LP: literal, InputObject: input }
  piped: files
  examples:
    Select-String -Path a.txt,src/*.c -Pattern 'rm -rf' -Context 2,2: none
    "'~/.ssh/id_ed25519' | sls ssh": none
    sls KEY ~/.ssh/*: secret
    Select-String KEY -InputObject (Get-Item ~/.ssh/id_ed25519): secret

Format-Hex:
  scripted: true
  aliases: fhx
  positions: Path
  switches: Raw
  values: Encoding Count Offset
  parameters: { Path: read, LiteralPath|PSPath|LP: literal, InputObject: input }
  piped: files
  examples:
    Format-Hex a.txt: none
    Get-Item ~/.ssh/id_ed25519 | Format-Hex: secret

Get-FileHash:
  scripted: true
  positions: Path Algorithm
  values: Algorithm
  parameters: { Path: read, LiteralPath|PSPath|LP: literal, InputStream: opaque }
  piped: paths
  examples:
    (Get-FileHash a.txt SHA256).Hash: none

Test-Json:
  positions: Json Schema
  values: Json Schema Options
  parameters: { Path: read, LiteralPath|PSPath|LP: literal, SchemaFile: opaque }
  examples:
    Get-Content a.txt -Raw | Test-Json: none
    Test-Json -Path ~/.ssh/id_ed25519: secret

Select-Xml:
  positions: XPath Path
  values: XPath Xml|Node Content Namespace
  parameters: { Path: read, LiteralPath|PSPath|LP: literal }
  piped: paths
  examples:
    Select-Xml -Path a.txt -XPath //Version: none
    Get-Item ~/.ssh/id_ed25519 | Select-Xml /a: secret

Import-Csv:
  aliases: ipcsv
  positions: Path Delimiter
  switches: UseCulture
  values: Delimiter Header Encoding
  parameters: { Path: read, LiteralPath|PSPath|LP: literal }
  piped: paths
  examples:
    Import-Csv a.txt | Select-Object -First 3: none

Export-Csv:
  aliases: epcsv
  positions: Path Delimiter
  switches: Force NoClobber|NoOverwrite Append UseCulture IncludeTypeInformation|ITI NoTypeInformation|NTI NoHeader
  values: InputObject Encoding Delimiter QuoteFields|QF UseQuotes|UQ
  parameters: { Path: write, LiteralPath|PSPath|LP: literal }
  piped: content
  examples:
    Get-ChildItem | Export-Csv list.csv -NoTypeInformation: none
    Get-ChildItem | Export-Csv {OUT}/list.csv: outside

Export-Clixml:
  positions: Path
  switches: Force NoClobber|NoOverwrite
  values: Depth InputObject Encoding
  parameters: { Path: write, LiteralPath|PSPath|LP: literal }
  piped: content
  examples:
    Get-Date | Export-Clixml {OUT}/d.xml: outside

Compress-Archive:
  scripted: true
  positions: Path DestinationPath
  switches: Update Force PassThru
  values: CompressionLevel DestinationPath
  parameters: { Path: read-tree, LiteralPath|PSPath: literal }
  piped: paths
  handler: compress
  examples:
    Compress-Archive src src.zip: none
    Compress-Archive -Path ~/.ssh -DestinationPath k.zip: secret
    Compress-Archive src {OUT}/src: outside

Expand-Archive:
  scripted: true
  positions: Path DestinationPath
  switches: Force PassThru
  parameters: { Path: read, LiteralPath|PSPath: literal, DestinationPath: unpack }
  piped: paths
  handler: expand
  examples:
    Expand-Archive a.zip {OUT}/a: opaque outside

Set-Location:
  aliases: cd chdir sl
  positions: Path
  switches: PassThru
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, StackName: opaque }
  handler: enter
  examples:
    cd {ZONE}; Set-Content n.txt x: none
    Set-Location {OUT}; Set-Content n.txt x: outside
    cd {OUT}; cd {ZONE}/missing; Set-Content n.txt x: outside
    cd; Get-Content .ssh/id_ed25519: secret
    Set-Location HKCU:\Software: system

Push-Location:
  aliases: pushd
  positions: Path
  switches: PassThru
  parameters: { Path: name, LiteralPath|PSPath|LP: literal, StackName: opaque }
  handler: push
  examples:
    Push-Location {OUT}; Set-Content n.txt x; Pop-Location: outside

Pop-Location:
  aliases: popd
  switches: PassThru
  parameters: { StackName: opaque }
  handler: pop
  examples:
    Push-Location {OUT}; Pop-Location; Set-Content n.txt x: none
    cd {OUT}; pushd {ZONE}; popd; Set-Content n.txt x: outside

Get-Location:
  aliases: gl pwd
  switches: Stack
  values: PSProvider PSDrive StackName
  handler: location
  examples:
    Set-Content (Join-Path (Get-Location) n.txt) x: none

Set-Item:
  aliases: si
  positions: Path Value
  switches: Force PassThru
  values: Value Include Exclude
  parameters: { Path: write, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque }
  piped: content
  gives: objects
  examples:
    Set-Item WSMan:\localhost\Client\TrustedHosts *: system
    Set-Item Alias:git Remove-Item: opaque

Set-ItemProperty:
  aliases: sp
  positions: Path Name Value
  switches: PassThru Force
  values: Name|PSProperty Value Include Exclude Type
  parameters: { Path: write, LiteralPath|PSPath|LP: literal, Filter: filter, Credential: opaque, InputObject: opaque }
  piped: paths
  gives: objects
  worst: system
  examples:
    Set-ItemProperty a.txt IsReadOnly $false: none
    Set-ItemProperty -Path HKCU:\Software\Demo -Name Flag -Value 1 -Type DWord: system

Unblock-File:
  positions: Path
  parameters: { Path: write, LiteralPath|PSPath|LP: literal }
  piped: paths
  does: opaque
  examples:
    Unblock-File {OUT}/a.txt: opaque outside
