; The installer. build.py defines FILES, OUTPUT, VERSION, KILOBYTES and COMPRESSOR.
; With /S it asks nothing. It exits with 2 if it could not install.

; The solver is 64-bit, so a Windows that cannot start this could not run acblmerge either.
Target amd64-unicode
SetCompressor ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel user

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\acblmerge"
; Only this folder is ever removed whole, wherever /D= puts it.
!define PROGRAM "$INSTDIR\acblmerge-program"
!define START '"${PROGRAM}\start.py"'

Name "acblmerge"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\acblmerge"
InstallDirRegKey HKCU "${KEY}" "InstallLocation"
BrandingText "acblmerge ${VERSION}"
AllowSkipFiles off
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "acblmerge"
VIAddVersionKey FileDescription "acblmerge setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT license"

!define MUI_ICON "${FILES}/acblmerge.ico"
!define MUI_UNICON "${FILES}/acblmerge.ico"
!define MUI_WELCOMEPAGE_TITLE "Install acblmerge ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "acblmerge makes your bridge club's results website.$\n$\n\
  This puts it on your desktop and in the Start menu. It needs no internet and no administrator.$\n$\n\
  If you have acblmerge already, it is closed and replaced. Your club's games and settings stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "acblmerge is ready"
!define MUI_FINISHPAGE_TEXT "After each game, double-click acblmerge on your desktop. It opens in your web browser."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open acblmerge now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWindow
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your club's games, settings and website stay \
  where they are, in $PROFILE\acblmerge-club."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Adds 1 to $1 if the program is running, when Windows will not open it for writing.
!macro CountIfRunning name
  ${If} ${FileExists} "${PROGRAM}\${name}"
    ClearErrors
    FileOpen $0 "${PROGRAM}\${name}" a
    ${If} ${Errors}
      IntOp $1 $1 + 1
    ${Else}
      FileClose $0
    ${EndIf}
  ${EndIf}
!macroend

; Nothing is removed until every window has quit. One that is publishing is left to finish.
!macro RemoveProgram
  SetOutPath "$TEMP"
  again:
  ${If} ${FileExists} "${PROGRAM}\start.py"
    DetailPrint "Closing acblmerge"
    nsExec::Exec '"${PROGRAM}\pythonw.exe" ${START} --close'
    Pop $0
  ${EndIf}
  ${For} $2 1 40
    StrCpy $1 0
    !insertmacro CountIfRunning pythonw.exe
    !insertmacro CountIfRunning python.exe
    ${IfThen} $1 = 0 ${|} ${ExitFor} ${|}
    Sleep 250
  ${Next}
  ${If} $1 > 0
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "acblmerge is still working. Let it finish, then click Retry.\
      $\n$\nIf this comes back, restart the computer and try again." /SD IDCANCEL IDRETRY again
    SetErrorLevel 2
    Abort "Nothing was changed."
  ${EndIf}
  RMDir /r "${PROGRAM}"
!macroend

; A silent run goes by whether Python starts, which is tried at the end.
Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${AndIfNot} ${Silent}
    MessageBox MB_OK|MB_ICONSTOP "acblmerge needs Windows 10 or 11. Install it on a newer computer, and take \
      ACBLscore's files there on a USB drive."
    SetErrorLevel 2
    Quit
  ${EndIf}
FunctionEnd

Function OpenWindow
  SetOutPath "$PROFILE"
  Exec '"${PROGRAM}\pythonw.exe" ${START}'
FunctionEnd

Section
  SetDetailsPrint textonly
  !insertmacro RemoveProgram
  SetOutPath "${PROGRAM}"
  File /r "${FILES}/*"
  FileOpen $0 "$INSTDIR\acblmerge.cmd" w
  FileWrite $0 '@"%~dp0acblmerge-program\python.exe" -m acblmerge %*$\r$\n'
  FileClose $0
  WriteUninstaller "$INSTDIR\uninstall.exe"

  WriteRegStr HKCU "${KEY}" DisplayName "acblmerge"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "${PROGRAM}\acblmerge.ico"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1

  ; Wine 8's own C library lacks functions that numpy calls.
  ClearErrors
  EnumRegKey $0 HKCU "Software\Wine" 0
  ${IfNot} ${Errors}
    WriteRegStr HKCU "Software\Wine\AppDefaults\python.exe\DllOverrides" ucrtbase "native,builtin"
    WriteRegStr HKCU "Software\Wine\AppDefaults\pythonw.exe\DllOverrides" ucrtbase "native,builtin"
  ${EndIf}

  ; This is the icons' "Start in" folder.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\acblmerge.lnk" "${PROGRAM}\pythonw.exe" '${START}' "${PROGRAM}\acblmerge.ico"
  CreateShortcut "$DESKTOP\acblmerge.lnk" "${PROGRAM}\pythonw.exe" '${START}' "${PROGRAM}\acblmerge.ico"

  ; Python compiles what it imports, so the first double-click is as quick as the rest.
  DetailPrint "Getting ready"
  nsExec::Exec '"${PROGRAM}\pythonw.exe" -c "import acblmerge.cli, acblmerge.app.server"'
  Pop $0
  ${If} $0 != 0
    MessageBox MB_OK|MB_ICONSTOP "acblmerge was copied to this computer, but would not start. A virus scanner \
      may have blocked it. Allow $INSTDIR there, and run this setup again." /SD IDOK
    SetErrorLevel 2
    Abort "acblmerge would not start."
  ${EndIf}
SectionEnd

Section Uninstall
  SetDetailsPrint textonly
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\acblmerge.lnk"
  Delete "$DESKTOP\acblmerge.lnk"
  Delete "$INSTDIR\acblmerge.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  RMDir /r "$LOCALAPPDATA\acblmerge\Cache"
  RMDir /r "$LOCALAPPDATA\acblmerge\Logs"
  RMDir /r "$LOCALAPPDATA\acblmerge\sent"
  RMDir "$LOCALAPPDATA\acblmerge"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
