; The Windows installer. `python -m installer` defines VERSION, FILES, SIZE_KB, ICON, BANNER, SETUP.
; The player's table and signs live in $LOCALAPPDATA\jutsud, which nothing here touches.

Target amd64-unicode
SetCompressor zlib  ; quick to build and to install, and small enough
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh

; The only folder ever removed whole. Its name is ours, whatever folder /D= names.
!define RUNTIME "$INSTDIR\jutsud-runtime"
!define PYTHON "${RUNTIME}\pythonw.exe"
!define LOADED_BY_PYTHON "${RUNTIME}\vcruntime140.dll"
!define INSTALLED_ICON "${RUNTIME}\Lib\site-packages\jutsud\data\icon.ico"
!define UNINSTALLER "$INSTDIR\uninstall-jutsud.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\jutsud"
!define DAEMON_WAS_RUNNING 10

Name "jutsud"
OutFile "${SETUP}"
BrandingText "jutsud ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\jutsud"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "jutsud"
VIAddVersionKey "FileDescription" "jutsud setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "See the licences that it installs"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_WELCOMEPAGE_TITLE "Hand signs press keys"
!define MUI_WELCOMEPAGE_TEXT "This installs jutsud ${VERSION} for you alone, and adds it to the \
    Start menu.$\n$\nIf you have jutsud already, it is closed and replaced. Your jutsus and signs \
    stay.$\n$\nAnti-cheat systems may block the keys that jutsud presses, or ban you for them."
!define MUI_FINISHPAGE_TITLE "jutsud is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open jutsud"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWindow
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes jutsud. Your jutsus and signs stay on this PC."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var Closed

!macro RemoveRuntime
    SetOutPath "$PROFILE"  ; a working folder cannot be removed
    ${If} ${FileExists} "${PYTHON}"
        DetailPrint "Closing jutsud"
        ExecWait '"${PYTHON}" "${RUNTIME}\close_jutsud.py"' $Closed
    ${EndIf}
    ; Nothing is removed while Python is in use. Its files stay locked for a moment after it ends.
    StrCpy $1 0
    ${DoWhile} ${FileExists} "${LOADED_BY_PYTHON}"
        ClearErrors
        FileOpen $0 "${LOADED_BY_PYTHON}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        Sleep 500
        IntOp $1 $1 + 1
        ${If} $1 > 30
            MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "jutsud is still running. Quit it from its tray icon, then try again." \
                /SD IDCANCEL IDRETRY +2
            Abort "jutsud is still running."
        ${EndIf}
    ${Loop}
    RMDir /r "${RUNTIME}"
!macroend

Section
    !insertmacro RemoveRuntime
    SetOutPath "${RUNTIME}"
    File /r "${FILES}/*"
    WriteUninstaller "${UNINSTALLER}"

    ; For a terminal.
    FileOpen $0 "$INSTDIR\jutsud.cmd" w
    FileWrite $0 '@"%~dp0jutsud-runtime\python.exe" -m jutsud %*$\r$\n'
    FileClose $0

    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\jutsud.lnk" "${PYTHON}" "-m jutsud app" "${INSTALLED_ICON}" 0 \
        SW_SHOWNORMAL "" "Hand signs in front of a webcam press keys"

    WriteRegStr HKCU "${ENTRY}" "DisplayName" "jutsud"
    WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "${INSTALLED_ICON}"
    WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" "UninstallString" '"${UNINSTALLER}"'
    WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" ${SIZE_KB}
    WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
    WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1

    ${If} $Closed == ${DAEMON_WAS_RUNNING}
        Exec '"${PYTHON}" -m jutsud run --service'
    ${EndIf}
SectionEnd

Function OpenWindow
    Exec '"${PYTHON}" -m jutsud app'
FunctionEnd

Section Uninstall
    !insertmacro RemoveRuntime
    Delete "$SMPROGRAMS\jutsud.lnk"
    Delete "$SMSTARTUP\jutsud.lnk"
    Delete "$INSTDIR\jutsud.cmd"
    Delete "${UNINSTALLER}"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
