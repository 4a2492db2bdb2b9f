#!/bin/sh
# Usage, as root from the top of the checkout: bare_root.sh PACKAGE.deb
# In a minimal system of this release, made by debootstrap: `make run` and `make test` must each work in a fresh clone
# of the last commit with only make installed, and the package must work with only its dependencies.
# MIRROR names a Debian mirror other than debootstrap's own.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
debootstrap --variant=minbase --include=make "$release" "$work/bare" ${MIRROR:+"$MIRROR"} >/dev/null
cp /etc/hosts "$work/bare/etc/"
git clone --quiet "file://$PWD" "$work/bare/clone"
cp "$1" "$work/bare/wgsim.deb"

# The mounts last only as long as the namespace, so removing the folder never reaches through them.
in_fresh_root() {
    cp -a "$work/bare" "$work/root"
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount sh -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
        chroot "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root sh -ec "$2"' - "$work/root" "$1"
    rm -rf "$work/root"
    echo "Works in a bare system: $1"
}

in_fresh_root 'rm -r /clone; apt-get update -qq; apt-get install -qq --no-install-recommends /wgsim.deb; useradd -m user
    su - user -c "wgsim scripts/standard.lua && test -s out/*/map.png"'
in_fresh_root 'cd /clone; make run'
in_fresh_root 'cd /clone; make test'
