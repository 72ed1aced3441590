# shellcheck shell=bash
# The JDKs that other versions of Hive need.

# Exports JAVAn_HOME for Java n. Unless that is set already, it takes a JDK from /usr/lib/jvm or
# installs one with micromamba into the user's cache. Fails if none can be had.
find_jdk() {
  local version=$1 variable=JAVA$1_HOME home
  local cache=${XDG_CACHE_HOME:-$HOME/.cache}/hive-ferry/jdk$version
  if [[ -n ${!variable:-} ]]; then
    is_jdk "$version" "${!variable}" && return
    echo "$variable is ${!variable}, which is not a JDK $version." >&2
    return 1
  fi
  home=$(first_jdk "$version" "$cache/lib/jvm" "$cache" /usr/lib/jvm/*) || {
    command -v micromamba >/dev/null || return
    echo "Installing JDK $version into $cache" >&2
    micromamba create -q -y -p "$cache" -c conda-forge "openjdk=$version" >&2 || return
    home=$(first_jdk "$version" "$cache/lib/jvm" "$cache") || return
  }
  export "$variable=$home"
}

first_jdk() {
  local version=$1 home
  for home in "${@:2}"; do
    is_jdk "$version" "$home" && echo "$home" && return
  done
  return 1
}

is_jdk() {
  [[ $("$2/bin/java" -version 2>&1) =~ version\ \"(1\.)?$1[.\"] ]]
}
