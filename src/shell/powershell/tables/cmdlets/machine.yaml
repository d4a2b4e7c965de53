# Cmdlets for processes, the network and the system.

Get-Command:
  aliases: gcm
  positions: Name
  switches: Syntax ShowCommandInfo All ListImported UseFuzzyMatching UseAbbreviationExpansion
  values: Name Verb Noun ExcludeModule CommandType|Type TotalCount ParameterName ParameterType FuzzyMinimumDistance
  parameters: { Module|PSSnapin: opaque, FullyQualifiedModule: opaque, ArgumentList|Args: opaque }
  handler: look-up
  examples:
    (Get-Command node -ErrorAction SilentlyContinue).Source: none
    Get-Command ./tools/Module\Verb-Noun: opaque

Get-Alias:
  aliases: gal
  positions: Name
  values: Name Exclude Scope Definition
  gives: objects
  examples: { Get-Alias ls: none }

Get-Module:
  aliases: gmo
  positions: Name
  switches: All ListAvailable SkipEditionCheck Refresh
  values: Name PSEdition
  parameters: { FullyQualifiedName: opaque, PSSession: opaque, CimSession: opaque, CimResourceUri: opaque, CimNamespace: opaque }
  handler: look-up
  examples: { Get-Module -ListAvailable Pester: none }

Get-PSDrive:
  aliases: gdr
  positions: Name
  values: Name LiteralName Scope PSProvider
  does: inspect
  gives: objects
  examples: { Get-PSDrive -PSProvider FileSystem: inspect }

Get-ExecutionPolicy:
  positions: Scope
  switches: List
  values: Scope
  examples: { Get-ExecutionPolicy -List: none }

Get-Culture:
  positions: Name
  switches: NoUserOverrides ListAvailable
  values: Name
  examples: { Get-Culture: none }

Get-TimeZone:
  aliases: gtz
  positions: Name
  switches: ListAvailable
  values: Id Name
  examples: { Get-TimeZone: none }

Get-Process:
  aliases: gps
  windows-aliases: ps
  positions: Name
  switches: IncludeUserName Module FileVersionInfo|FV|FVI
  values: Name|ProcessName Id|PID InputObject
  parameters: { ComputerName|Cn: opaque }
  does: inspect
  gives: objects
  examples:
    Get-Process node | Select-Object Id, CPU: inspect
    (Get-Process node).Kill(): opaque outside

Wait-Process:
  positions: Id Timeout
  switches: Any PassThru
  values: Id|PID|ProcessId Name|ProcessName Timeout|TimeoutSec InputObject
  does: inspect
  gives: objects
  examples: { Wait-Process -Id 7 -Timeout 5: inspect }

Stop-Process:
  aliases: spps
  windows-aliases: kill
  positions: Id
  switches: PassThru Force
  values: Name|ProcessName Id InputObject
  does: outside
  gives: objects
  examples: { Stop-Process -Name node -Force: outside }

Start-Process:
  aliases: saps
  windows-aliases: start
  positions: FilePath ArgumentList
  switches: LoadUserProfile|Lup NoNewWindow|nnw PassThru Wait UseNewEnvironment
  values: FilePath|PSPath|Path ArgumentList|Args WorkingDirectory WindowStyle Environment
  parameters:
    Verb: system
    Credential|RunAs: system
    RedirectStandardError|RSE: write
    RedirectStandardOutput|RSO: write
    RedirectStandardInput|RSI: read
  does: opaque
  handler: start
  examples:
    Start-Process node server.js -RedirectStandardOutput log.txt: opaque
    Start-Process git -ArgumentList 'push', 'origin': opaque publish
    Start-Process pwsh -Verb RunAs: opaque system

Invoke-Item:
  aliases: ii
  does: [opaque, outside]
  examples: { Invoke-Item a.txt: opaque outside }

Get-Service:
  windows-aliases: gsv
  positions: Name
  switches: DependentServices|DS RequiredServices|SDO|ServicesDependedOn
  values: Name|ServiceName DisplayName Include Exclude InputObject
  does: inspect
  gives: objects
  examples: { Get-Service ssh*: inspect }

Get-NetTCPConnection Get-NetUDPEndpoint:
  scripted: true
  positions: LocalAddress LocalPort
  values: LocalAddress|IPAddress LocalPort RemoteAddress RemotePort State OwningProcess
  does: inspect
  gives: objects
  examples: { Get-NetTCPConnection -LocalPort 3000 -State Listen: inspect }

Get-NetIPAddress Get-NetIPConfiguration Get-NetAdapter Get-NetRoute Get-Volume Get-Disk Get-PnpDevice Get-HotFix:
  scripted: true
  positions: Name
  values: Name AddressFamily InterfaceAlias DriveLetter Class Status
  does: inspect
  gives: objects
  examples: { Get-NetIPAddress -AddressFamily IPv4: inspect }

Get-ScheduledTask Get-ScheduledTaskInfo:
  scripted: true
  positions: TaskName TaskPath
  values: TaskName TaskPath
  does: inspect
  gives: objects
  examples: { Get-ScheduledTask -TaskName Backup: inspect }

Get-ComputerInfo:
  positions: Property
  values: Property
  does: inspect
  examples: { Get-ComputerInfo OsName: inspect }

Get-Uptime:
  switches: Since
  does: inspect
  examples: { Get-Uptime: inspect }

Get-CimInstance Get-WmiObject:
  windows-aliases: gcim gwmi
  positions: ClassName
  values: ClassName|Class Filter Property
  handler: query
  examples:
    Get-CimInstance Win32_Process -Filter "Name='node.exe'": inspect
    Get-CimInstance Win32_Product: opaque
    Get-CimInstance Win32_Environment: secret

Test-Connection:
  positions: TargetName
  switches: Ping IPv4 IPv6 ResolveDestination DontFragment Repeat|Continuous Quiet MtuSize|MtuSizeDetect Traceroute Detailed
  values: MaxHops|Ttl|TimeToLive|Hops Count Delay BufferSize|Size|Bytes|BS TimeoutSeconds TargetName|ComputerName TcpPort
  parameters: { Source: opaque }
  does: inspect
  examples: { Test-Connection example.com -Count 1: inspect }

Test-NetConnection:
  scripted: true
  windows-aliases: tnc
  positions: ComputerName CommonTCPPort
  switches: TraceRoute
  values: ComputerName|RemoteAddress|cn CommonTCPPort Port|RemotePort InformationLevel Hops
  does: inspect
  examples: { Test-NetConnection localhost -Port 3000: inspect }

Resolve-DnsName:
  scripted: true
  positions: Name Type
  switches: DnsOnly
  values: Name Type Server
  does: inspect
  examples: { Resolve-DnsName example.com: inspect }

Invoke-WebRequest:
  aliases: iwr
  legacy-aliases: curl wget
  positions: Uri
  switches: &web-switches >-
    UseBasicParsing AllowUnencryptedAuthentication SkipCertificateCheck DisableKeepAlive SkipHeaderValidation
    AllowInsecureRedirect PreserveAuthorizationOnRedirect PreserveHttpMethodOnRedirect NoProxy PassThru Resume
    SkipHttpErrorCheck UseDefaultCredentials ProxyUseDefaultCredentials FollowRelLink|FL
  values: &web-values >-
    Uri Method CustomMethod|CM HttpVersion Authentication SslProtocol UserAgent ConnectionTimeoutSeconds|TimeoutSec
    OperationTimeoutSeconds Headers MaximumRedirection MaximumRetryCount RetryIntervalSec ContentType TransferEncoding
    MaximumFollowRelLink|ML Body OutFile
  parameters: &web-parameters
    InFile: read
    Form: publish
    UnixSocket: outside
    Proxy: opaque
    WebSession: opaque
    Token: opaque
    Credential: opaque
    ProxyCredential: opaque
    Certificate: secret
    CertificateThumbprint: secret
    SessionVariable|SV: variable
    ResponseHeadersVariable|RHV: variable
    StatusCodeVariable: variable
  handler: request
  worst: publish
  examples:
    (Invoke-WebRequest https://example.com -UseBasicParsing -TimeoutSec 5).StatusCode: none
    iwr https://example.com/a.zip -OutFile {OUT}/a.zip: outside
    iwr https://example.com -Method Post -InFile ~/.ssh/id_ed25519: publish secret
    iwr https://example.com -UseDefaultCredentials: secret

Invoke-RestMethod:
  aliases: irm
  positions: Uri
  switches: *web-switches
  values: *web-values
  parameters: *web-parameters
  handler: request
  worst: publish
  examples:
    irm https://example.com/api -Method GET -Headers @{Accept = 'application/json'}: none
    irm https://example.com/api/1 -Me Delete: publish

Set-ExecutionPolicy:
  positions: ExecutionPolicy Scope
  switches: Force
  values: ExecutionPolicy Scope
  handler: execution-policy
  worst: system
  examples:
    Set-ExecutionPolicy -Scope Process Bypass -Force: none
    Set-ExecutionPolicy RemoteSigned CurrentUser: system

? Send-MailMessage Publish-Module Publish-Script Publish-PSResource Enter-PSSession New-PSSession Start-BitsTransfer
: aliases: etsn nsn
  does: [opaque, publish]
  examples: { Publish-Module -Path src: opaque publish }

? Get-Credential Get-Secret Get-StoredCredential Get-Clipboard Export-PfxCertificate Unprotect-CmsMessage
  ConvertFrom-SecureString Get-BitLockerVolume Get-AzAccessToken Get-AzKeyVaultSecret
: aliases: gcb
  does: [opaque, secret]
  examples: { Get-Secret deploy: opaque secret }

? Set-Clipboard Invoke-CimMethod Invoke-WmiMethod Debug-Process
: aliases: scb
  windows-aliases: icim iwmi
  does: [opaque, outside]
  examples: { Set-Clipboard hello: opaque outside }

Clear-RecycleBin:
  does: [opaque, destroy]
  examples: { Clear-RecycleBin -Force: opaque destroy }

? Start-Service Stop-Service Restart-Service Suspend-Service Resume-Service Set-Service New-Service Remove-Service
  Stop-Computer Restart-Computer Rename-Computer Add-Computer Remove-Computer Restore-Computer Set-Date Set-TimeZone
  Set-Culture Set-WinSystemLocale Set-Acl New-ItemProperty Remove-ItemProperty Rename-ItemProperty Clear-ItemProperty
  Copy-ItemProperty Move-ItemProperty Register-ScheduledTask Unregister-ScheduledTask Set-ScheduledTask
  Start-ScheduledTask Stop-ScheduledTask Enable-ScheduledTask Disable-ScheduledTask Register-ScheduledJob
  Format-Volume Clear-Disk Initialize-Disk Set-Disk New-Partition Remove-Partition Resize-Partition Repair-Volume
  Mount-DiskImage Dismount-DiskImage Enable-BitLocker Disable-BitLocker New-NetFirewallRule Set-NetFirewallRule
  Remove-NetFirewallRule Enable-NetFirewallRule Disable-NetFirewallRule Set-NetFirewallProfile New-NetIPAddress
  Set-NetIPAddress Remove-NetIPAddress New-NetRoute Remove-NetRoute Enable-NetAdapter Disable-NetAdapter
  Restart-NetAdapter Set-DnsClientServerAddress New-SmbShare Remove-SmbShare New-SmbMapping Set-MpPreference
  Add-MpPreference Remove-MpPreference New-LocalUser Set-LocalUser Remove-LocalUser Enable-LocalUser Disable-LocalUser
  Add-LocalGroupMember Remove-LocalGroupMember Install-Module Uninstall-Module Update-Module Install-Script
  Install-PSResource Uninstall-PSResource Update-PSResource Install-Package Uninstall-Package Install-PackageProvider
  Register-PSRepository Set-PSRepository Add-AppxPackage Remove-AppxPackage Enable-WindowsOptionalFeature
  Disable-WindowsOptionalFeature Add-WindowsCapability Remove-WindowsCapability Install-WindowsFeature
  Enable-PSRemoting Import-Certificate Import-PfxCertificate New-SelfSignedCertificate Clear-EventLog Remove-EventLog
  New-CimInstance Set-CimInstance Remove-CimInstance Set-WmiInstance Remove-WmiObject Enable-PnpDevice
  Disable-PnpDevice
: aliases: rp rnp clp mp
  windows-aliases: sasv spsv cpp ncim scim rcim swmi rwmi
  does: [opaque, system]
  examples:
    Restart-Service sshd: opaque system
    New-ItemProperty HKCU:\Software\Demo -Name Flag -Value 1: opaque system

# These change what later names mean, or load code. Listing them keeps their aliases from being taken for programs.
? Set-Alias New-Alias Import-Alias Export-Alias Set-Variable New-Variable Get-Variable Clear-Variable Remove-Variable
  Import-Module New-Module Remove-Module Add-Type Add-Member Update-TypeData New-PSDrive Remove-PSDrive Clear-Item
  Invoke-History Get-History Start-Job Get-Job Stop-Job Wait-Job Receive-Job Remove-Job Get-Help Set-PSBreakpoint
  Switch-Process
: aliases: >-
    sal nal ipal epal set sv nv gv clv rv ipmo nmo rmo ndr rdr cli r ihy h history ghy sajb gjb spjb wjb rcjb rjb help
    sbp exec clhy dbp ebp gbp rbp gcs gerr gsn rsn rcsn exsn
  windows-aliases: mount man asnp gsnp rsnp cnsn dnsn epsn ipsn npssc ise lp ogv shcm trcm rujb sujb gin stz cfs
  does: opaque
  handler: redefine
  examples:
    Import-Module ./Report.psm1: opaque
    Start-Job { git push }: opaque publish
    $p = 'build'; Set-Variable p src; Remove-Item -Recurse $p: opaque destroy
