@echo off
rem Starts an installed Queria. docs/install.md describes the variables that it reads.
setlocal DisableDelayedExpansion

for %%I in ("%~dp0..\lib") do set "LIB=%%~fI"
set "CP=%LIB%\*;%LIB%\third-party\*"
set "JAVA="
for %%I in (java.exe) do set "JAVA=%%~$PATH:I"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
for %%I in ("%~dp0..\runtime\bin\java.exe") do if exist "%%~fI" set "JAVA=%%~fI"
if not exist "%JAVA%" goto no_java

set "COMMON=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData --enable-native-access=ALL-UNNAMED"
rem The optimising compiler waits ten times longer than by default, so only lasting work pays for it.
set "COMMON=%COMMON% -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000"
set "COMMON=%COMMON% -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000"
rem So does the compiling of reflective calls, which Jackson makes.
set "COMMON=%COMMON% -Dsun.reflect.inflationThreshold=5000"

rem Rows are garbage at once, so a small young generation keeps a long result's memory low. It could
rem clash with a collector or a heap size that the user chose.
set "COLLECTOR=-XX:+UseSerialGC -Xmn32m"
for %%V in (QUERIA_JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS) do if defined %%V set "COLLECTOR="

rem A class-data archive fits one build, in one place, on one JVM.
if not defined XDG_CACHE_HOME set "XDG_CACHE_HOME=%USERPROFILE%\.cache"
if not defined QUERIA_RUNTIME_DIR set "QUERIA_RUNTIME_DIR=%XDG_CACHE_HOME%\queria\runtime"
set /p BUILD=<"%LIB%\build-id"
for %%I in ("%JAVA%") do for %%J in ("%LIB%") do set "KEY=%BUILD%-%%~tI-%%~tJ"
set "KEY=%KEY: =%"
set "KEY=%KEY::=%"
set "KEY=%KEY:/=%"
set "ARCHIVE=%QUERIA_RUNTIME_DIR%\classes-%KEY%.jsa"
set "SCRATCH=%ARCHIVE%.%RANDOM%.work"
if exist "%ARCHIVE%" goto run

rem Java 16 and earlier do not know this option.
"%JAVA%" -XX:-UsePerfData --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if not "%ERRORLEVEL%"=="0" goto no_java
if "%QUERIA_FAST_START%"=="off" goto run
mkdir "%SCRATCH%" 2>nul
if errorlevel 1 goto run
"%JAVA%" %COMMON% "-XX:DumpLoadedClassList=%SCRATCH%\classes" "-Djava.io.tmpdir=%SCRATCH%" -cp "%CP%" org.queriajvm.cli.internal.ClassArchiveTraining "%SCRATCH%" <nul >nul 2>&1
rem An empty archive records that this JVM cannot write one.
"%JAVA%" %COMMON% -Xshare:dump "-XX:SharedClassListFile=%SCRATCH%\classes" "-XX:SharedArchiveFile=%SCRATCH%\archive" -cp "%CP%" <nul >nul 2>&1
if not "%ERRORLEVEL%"=="0" type nul >"%SCRATCH%\archive"
forfiles /p "%QUERIA_RUNTIME_DIR%" /m classes-*.jsa /d -30 /c "cmd /c del /f @file" <nul >nul 2>&1
move /y "%SCRATCH%\archive" "%ARCHIVE%" >nul 2>&1
rmdir /s /q "%SCRATCH%" 2>nul

:run
set "SHARE="
if not "%QUERIA_FAST_START%"=="off" for %%I in ("%ARCHIVE%") do if exist %%I if not "%%~zI"=="0" set SHARE="-XX:SharedArchiveFile=%ARCHIVE%"
"%JAVA%" %COMMON% %COLLECTOR% %SHARE% %QUERIA_JAVA_OPTS% -cp "%CP%" org.queriajvm.cli.internal.Main %*
exit /b %ERRORLEVEL%

:no_java
echo error: Queria needs Java 17 or later. Install it, or set JAVA_HOME. 1>&2
exit /b 1
