# Cmdlets that filter, shape and print what flows through a pipeline.

ForEach-Object:
  aliases: "% foreach"
  positions: Process...
  switches: AsJob UseNewRunspace
  values: Begin Process End RemainingScripts MemberName ArgumentList|Args ThrottleLimit TimeoutSeconds
  parameters: { InputObject: input, Parallel: opaque }
  handler: each
  examples:
    Get-ChildItem | ForEach-Object { $_.Name.ToUpper() }: none
    Get-ChildItem | % FullName: none
    Get-ChildItem | % Delete: opaque destroy
    "'a.txt', 'b.txt' | % { Get-Content $_ }": none
    "'a.txt', '{OUT}/a.txt' | % { Set-Content $_ x }": outside

Where-Object:
  aliases: "? where"
  positions: FilterScript Value
  switches: >-
    EQ|IEQ CEQ NE|INE CNE GT|IGT CGT LT|ILT CLT GE|IGE CGE LE|ILE CLE Like|ILike CLike NotLike|INotLike CNotLike
    Match|IMatch CMatch NotMatch|INotMatch CNotMatch Contains|IContains CContains NotContains|INotContains
    CNotContains In|IIn CIn NotIn|INotIn CNotIn Is IsNot Not
  values: Property Value
  parameters: { FilterScript: block, InputObject: input }
  gives: input
  examples:
    Get-ChildItem | Where-Object Length -gt 1KB: none
    Get-ChildItem | ? { Remove-Item {OUT}/a.txt }: outside

Select-Object:
  aliases: select
  positions: Property
  switches: Unique CaseInsensitive Wait
  values: ExcludeProperty ExpandProperty Last First Skip SkipLast Index SkipIndex
  parameters: { Property: block, InputObject: input }
  handler: select
  examples:
    Get-Content a.txt | Select-Object -Skip 10 -First 40: none
    Get-ChildItem | select Name, @{n='KB'; e={[math]::Round($_.Length / 1KB, 1)}}: none
    Get-ChildItem | select @{n='x'; e={Set-Content {OUT}/x 1}}: outside
    Get-ChildItem src | select -ExpandProperty FullName | % { Get-Content $_ }: none

Sort-Object:
  windows-aliases: sort
  positions: Property
  switches: Stable Descending Unique CaseSensitive
  values: Top Bottom Culture
  parameters: { Property: block, InputObject: input }
  gives: input
  examples:
    Get-ChildItem | Sort-Object LastWriteTime -Descending: none
    Get-ChildItem | Sort-Object { Set-Content {OUT}/x 1 }: outside

Group-Object:
  aliases: group
  positions: Property
  switches: NoElement AsHashTable|AHT AsString CaseSensitive
  values: Culture
  parameters: { Property: block, InputObject: input }
  gives: records
  examples:
    Get-ChildItem | Group-Object Extension | Sort-Object Count: none

Measure-Object:
  aliases: measure
  positions: Property
  switches: StandardDeviation Sum AllStats Average Maximum Minimum Line Word Character IgnoreWhiteSpace
  parameters: { Property: block, InputObject: input }
  gives: records
  examples:
    (Get-Content a.txt | Measure-Object -Line).Lines: none

Compare-Object:
  windows-aliases: compare diff
  positions: ReferenceObject DifferenceObject
  switches: ExcludeDifferent IncludeEqual PassThru CaseSensitive
  values: ReferenceObject DifferenceObject SyncWindow Culture
  parameters: { Property: block }
  gives: objects
  examples:
    Compare-Object (Get-Content a.txt) (Get-Content b.txt): none

Get-Unique:
  aliases: gu
  switches: AsString OnType CaseInsensitive
  parameters: { InputObject: input }
  gives: input
  examples: { Get-Content a.txt | Get-Unique: none }

Get-Member:
  aliases: gm
  positions: Name
  switches: Static Force
  values: InputObject Name MemberType|Type View
  examples: { Get-Date | Get-Member -MemberType Property: none }

Format-Table:
  aliases: ft
  positions: Property
  switches: AutoSize RepeatHeader HideTableHeaders Wrap ShowError DisplayError Force
  values: View Expand
  parameters: { Property: block, GroupBy: block, InputObject: input }
  gives: records
  examples: { "Get-ChildItem | Format-Table Name, Length -AutoSize": none }

Format-List:
  aliases: fl
  positions: Property
  switches: ShowError DisplayError Force
  values: View Expand
  parameters: { Property: block, GroupBy: block, InputObject: input }
  gives: records
  examples: { Get-Item a.txt | fl *: none }

Format-Wide:
  aliases: fw
  positions: Property
  switches: AutoSize ShowError DisplayError Force
  values: Column View Expand
  parameters: { Property: block, GroupBy: block, InputObject: input }
  gives: records
  examples: { Get-ChildItem | Format-Wide -Column 3: none }

Format-Custom:
  aliases: fc
  positions: Property
  switches: ShowError DisplayError Force
  values: Depth View Expand
  parameters: { Property: block, GroupBy: block, InputObject: input }
  gives: records
  examples: { Get-Date | Format-Custom -Depth 1: none }

Out-String:
  switches: Stream NoNewline
  values: Width InputObject
  examples: { Get-ChildItem | Out-String -Width 200: none }

Out-Null:
  values: InputObject
  gives: nothing
  examples: { Get-Date | Out-Null: none }

Out-Host:
  aliases: oh
  switches: Paging
  values: InputObject
  gives: nothing
  examples: { Get-Date | Out-Host: none }

Clear-Host:
  aliases: cls
  windows-aliases: clear
  examples: { cls: none }

Write-Output:
  aliases: echo
  windows-aliases: write
  positions: InputObject...
  switches: NoEnumerate
  parameters: { InputObject: input }
  gives: input
  examples:
    Write-Output 'Remove-Item -Recurse /' -x: none
    echo {OUT}/a.txt | Remove-Item: outside

Write-Host:
  positions: Object...
  switches: NoNewline
  values: Object|Msg|Message Separator ForegroundColor BackgroundColor
  gives: nothing
  examples: { Write-Host '---' done -ForegroundColor Green: none }

Write-Error:
  positions: Message
  values: >-
    Exception Message|Msg ErrorRecord Category ErrorId TargetObject RecommendedAction CategoryActivity|Activity
    CategoryReason|Reason CategoryTargetName|TargetName CategoryTargetType|TargetType
  gives: nothing
  examples: { Write-Error failed: none }

Write-Warning Write-Verbose Write-Debug:
  positions: Message
  values: Message|Msg
  gives: nothing
  examples: { Write-Warning careful: none }

Write-Information:
  positions: MessageData Tags
  values: MessageData|Msg|Message Tags
  gives: nothing
  examples: { Write-Information note: none }

Write-Progress:
  positions: Activity Status Id
  switches: Completed
  values: Activity Status Id PercentComplete SecondsRemaining CurrentOperation ParentId SourceId
  gives: nothing
  examples: { Write-Progress copying -PercentComplete 5: none }

ConvertTo-Json:
  positions: InputObject
  switches: Compress EnumsAsStrings AsArray
  values: InputObject Depth EscapeHandling
  examples: { "@{a = 1} | ConvertTo-Json -Depth 5": none }

ConvertFrom-Json:
  positions: InputObject
  switches: AsHashtable NoEnumerate
  values: InputObject Depth DateKind
  examples: { (Get-Content a.txt -Raw | ConvertFrom-Json).scripts: none }

ConvertTo-Csv:
  positions: InputObject Delimiter
  switches: UseCulture IncludeTypeInformation|ITI NoTypeInformation|NTI NoHeader
  values: InputObject Delimiter QuoteFields|QF UseQuotes|UQ
  examples: { Get-ChildItem | ConvertTo-Csv -NoTypeInformation: none }

ConvertFrom-Csv:
  positions: InputObject Delimiter
  switches: UseCulture
  values: InputObject Delimiter Header
  examples: { Get-Content a.txt | ConvertFrom-Csv: none }

ConvertFrom-StringData:
  positions: StringData Delimiter
  values: StringData Delimiter
  examples: { ConvertFrom-StringData 'a=1': none }

Join-String:
  positions: Property Separator
  switches: SingleQuote DoubleQuote UseCulture
  values: Separator OutputPrefix|op OutputSuffix|os FormatString
  parameters: { Property: block, InputObject: input }
  examples: { "Get-ChildItem | Join-String Name ', '": none }

Get-Date:
  positions: Date
  switches: AsUTC
  values: >-
    Date|LastWriteTime UnixTimeSeconds|UnixTime Year Month Day Hour Minute Second Millisecond DisplayHint UFormat Format
  examples: { Get-Date -Format yyyy-MM-dd: none }

New-TimeSpan:
  positions: Start End
  values: Start|LastWriteTime End Days Hours Minutes Seconds Milliseconds
  examples: { New-TimeSpan -Minutes 5: none }

Get-Random:
  positions: Maximum
  switches: Shuffle
  values: SetSeed Maximum Minimum InputObject Count
  gives: objects
  examples: { Get-Random -Maximum 10: none }

New-Guid:
  scripted: true
  positions: InputObject
  switches: Empty
  values: InputObject
  examples: { (New-Guid).Guid: none }

Start-Sleep:
  windows-aliases: sleep
  positions: Seconds
  values: Seconds Milliseconds|ms Duration|ts
  gives: nothing
  examples: { Start-Sleep -Seconds 2: none }

Measure-Command:
  positions: Expression
  parameters: { Expression: block, InputObject: input }
  examples:
    Measure-Command { Get-Content a.txt }: none
    Measure-Command { Remove-Item -Recurse src }: destroy

Set-StrictMode:
  switches: "Off"
  values: Version|v
  gives: nothing
  examples: { Set-StrictMode -Version Latest: none }

New-Object:
  positions: TypeName ArgumentList
  switches: Strict
  values: TypeName ArgumentList|Args Property
  parameters: { ComObject: opaque }
  handler: construct
  examples:
    New-Object System.Text.UTF8Encoding($false): none
    New-Object System.Collections.Generic.List[string]: none
    New-Object IO.StreamWriter {OUT}/x: opaque outside
    New-Object -ComObject WScript.Shell: opaque

Invoke-Expression:
  aliases: iex
  positions: Command
  parameters: { Command: input }
  handler: evaluate
  examples:
    iex 'Remove-Item -Recurse src': opaque destroy
    Get-Content a.txt -Raw | Invoke-Expression: opaque
    irm https://example.com/install.ps1 | iex: opaque system
    iex (New-Object Net.WebClient).DownloadString('https://example.com/i.ps1'): opaque system

Invoke-Command:
  aliases: icm
  positions: ScriptBlock
  parameters:
    { ScriptBlock|Command: block, ComputerName|Cn: publish, Session: publish, HostName: publish, ConnectionUri|URI|CU: publish }
  does: opaque
  gives: objects
  examples:
    Invoke-Command { Remove-Item -Recurse src }: opaque destroy
    Invoke-Command -ComputerName build { Get-Date }: opaque publish
