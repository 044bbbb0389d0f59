#!/usr/bin/env bash
# The C# starter bot, under the referee and the judge, on a .NET that micromamba installs.
# Not in the default run.
source .ci/common.sh

[ -x "$tools/dotnet/lib/dotnet/dotnet" ] || micromamba create -y -q -p "$tools/dotnet" -c conda-forge 'dotnet-sdk>=10'
export PATH=$tools/dotnet/lib/dotnet:$PATH
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1

# The bot needs no package, so an empty folder stands in for NuGet.
dotnet build examples/stdio/bot.cs -o "$scratch/out" -p:PublishAot=false -p:TreatWarningsAsErrors=true \
  --source "$scratch" --disable-build-servers
# With a terminal's name, the runtime writes keypad codes before the first move.
TERM=xterm assert_starter_wins dotnet "$scratch/out/bot.dll"

# The sandbox's user may have no way into this checkout, so it gets a copy.
chmod 755 "$scratch"
cp -a "$tools/dotnet/lib/dotnet" "$scratch/dotnet"
DOTNET_ROOT=$scratch/dotnet cargo test --test suite -- --ignored judge::languages::csharp
