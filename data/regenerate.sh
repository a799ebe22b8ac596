#!/bin/sh
# Build the prebuilt store afresh, with the `treegen` on the path.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
export TREEGEN_STORE="$work/nyt.h5"
treegen build
treegen build -s optimal --mode hard
treegen build --cover all
treegen build -s optimal --weights likely --name daily
# None of the usual 12 openers wins every likely word in hard mode.
treegen build -s optimal --weights likely --mode hard --set openers=40 --name daily-hard
mv "$TREEGEN_STORE" "$(dirname "$0")/nyt.h5"
