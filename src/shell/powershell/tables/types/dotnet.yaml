# Static members of .NET types. Names are without `System.`. The format is in docs/powershell.md.

? string char bool boolean byte int int16 int32 int64 long uint32 uint64 float single double decimal bigint datetime
  datetimeoffset timespan guid version uri switch
: cast: data
  harmless: "*"
  examples:
    "[int]'5' + [datetime]::Now.Year": none
    "[string]::IsNullOrWhiteSpace($env:CI)": none

? math convert bitconverter random timezoneinfo text.encoding text.utf8encoding text.asciiencoding text.unicodeencoding
  text.stringbuilder stringcomparison stringcomparer stringsplitoptions consolecolor globalization.cultureinfo
  text.regularexpressions.regexoptions io.fileattributes io.searchoption environmentvariabletarget
  environment+specialfolder net.securityprotocoltype net.webutility diagnostics.stopwatch security.cryptography.sha256
  security.cryptography.sha1 security.cryptography.md5 runtime.interopservices.runtimeinformation
: cast: data
  harmless: "*"
  examples:
    "[math]::Round(1.25, 1)": none
    "[Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes('a'))": none

regex text.regularexpressions.regex:
  cast: data
  harmless: new Escape Unescape IsMatch Match Matches Replace Split
  examples:
    "[regex]::Matches((Get-Content a.txt -Raw), 'a+').Count": none
    "[regex]::Replace('a', 'a', { Remove-Item {OUT}/a.txt })": outside

xml:
  cast: data
  examples:
    ([xml](Get-Content a.txt)).Project.PropertyGroup: none
    ([xml]'<a/>').Save('{OUT}/x'): opaque outside

void:
  cast: nothing
  examples: { "[void](Get-Date)": none }

? object psobject pscustomobject ordered hashtable array collections.arraylist collections.hashtable
  collections.generic.list collections.generic.hashset collections.generic.dictionary 
: cast: container
  harmless: new IndexOf
  examples:
    "[pscustomobject]@{ Name = 'a'; Size = 1 } | Format-Table": none
    $l = [Collections.Generic.List[string]]::new(); $l.Add('a'): none
    "[Collections.Generic.List[IO.StreamWriter]]::new().Add('x')": opaque

io.fileinfo io.directoryinfo io.filesysteminfo:
  cast: object
  examples:
    Get-ChildItem | Where-Object { $_ -is [IO.FileInfo] }: none
    ([IO.FileInfo]'a.txt').Delete(): opaque destroy

console:
  harmless: Write WriteLine Out Error OutputEncoding InputEncoding
  settable: OutputEncoding InputEncoding
  examples:
    "[Console]::Out.Write('ok')": none
    "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)": none

net.servicepointmanager:
  harmless: SecurityProtocol
  settable: SecurityProtocol
  examples: { "[Net.ServicePointManager]::SecurityProtocol = [Net.SecurityProtocolType]::Tls12": none }

environment:
  harmless: >-
    NewLine OSVersion Version MachineName UserName UserDomainName ProcessorCount Is64BitOperatingSystem Is64BitProcess
    CurrentDirectory SystemDirectory TickCount GetFolderPath ExpandEnvironmentVariables GetEnvironmentVariable
  does: { SetEnvironmentVariable: system, GetEnvironmentVariables: secret }
  examples:
    "[Environment]::GetEnvironmentVariable('Path', 'User')": none
    "[Environment]::GetEnvironmentVariable('DEEPSEEK_API_KEY', 'User')": secret
    "[Environment]::SetEnvironmentVariable('A', '1', 'User')": system
    "[Environment]::CurrentDirectory = '{OUT}'": opaque

io.path:
  harmless: >-
    Combine Join GetFileName GetFileNameWithoutExtension GetExtension ChangeExtension GetDirectoryName GetFullPath
    GetRelativePath GetPathRoot IsPathRooted HasExtension GetTempPath GetRandomFileName DirectorySeparatorChar
    AltDirectorySeparatorChar PathSeparator
  examples: { "[IO.Path]::GetExtension('a.txt')": none }

io.file:
  paths:
    Exists GetLastWriteTime GetLastWriteTimeUtc GetCreationTime GetAttributes: [name]
    ReadAllText ReadAllLines ReadAllBytes ReadLines OpenRead OpenText: [read]
    WriteAllText WriteAllLines WriteAllBytes AppendAllText AppendAllLines: [write]
    Delete: [remove]
    Copy: [copy, destination-exact]
    Move: [move, destination-exact]
  examples:
    "[IO.File]::WriteAllText('a.txt', [IO.File]::ReadAllText('b.txt').Replace('a', 'b'))": none
    "[System.IO.File]::WriteAllText('{OUT}/x', 'hi')": outside
    cd {ZONE}; [IO.File]::Delete('../out/a.txt'): outside
    cd {OUT}; [IO.File]::WriteAllText('n.txt', 'hi'): none
    "[IO.File]::Copy('{HOME}/.ssh/id_ed25519', 'k')": secret

io.directory:
  harmless: GetCurrentDirectory
  paths:
    Exists GetFiles GetDirectories GetFileSystemEntries EnumerateFiles EnumerateDirectories: [name]
    CreateDirectory: [mkdir]
    Delete: [remove-tree]
    Move: [move, destination-exact]
  gives-objects: CreateDirectory
  examples:
    "[IO.Directory]::CreateDirectory('{OUT}/d')": outside
    "[IO.Directory]::Delete('src', $true)": destroy

io.streamwriter io.filestream:
  paths: { new: [write] }
  does: { "*": opaque }
  examples: { "[IO.StreamWriter]::new('{OUT}/x')": opaque outside }

microsoft.win32.registry microsoft.win32.registrykey:
  does: { "*": system }
  examples: { "[Microsoft.Win32.Registry]::SetValue('HKEY_CURRENT_USER\\Software\\Demo', 'A', 1)": system }

security.cryptography.protecteddata windows.security.credentials.passwordvault:
  does: { "*": secret }
  examples: { "[Security.Cryptography.ProtectedData]::Unprotect($b, $null, 0)": secret }

microsoft.visualbasic.fileio.filesystem:
  does: { "*": opaque, DeleteDirectory: destroy, DeleteFile: destroy }
  examples: { "[Microsoft.VisualBasic.FileIO.FileSystem]::DeleteDirectory('src', 5)": destroy }
