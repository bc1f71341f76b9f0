# Read by scripts/package.sh, in a folder where it has staged usr/.
name: hypersomnia
version: ${VERSION}
arch: ${ARCH}
# The section "games" is for /usr/games, which is on neither root's path nor a service's.
section: misc
priority: optional
maintainer: The Hypersomnia for Go project
license: MIT
description: |
  top-down multiplayer shooter
  Two factions fight on foot and in trucks, against bots or over the internet.
  Includes a dedicated server, a network lab, a replay viewer and a map editor.
depends:
  - ${DEPENDS}
  - passwd
recommends:
  - libasound2t64 | libasound2
  - xclip | xsel | wl-clipboard
suggests:
  - ffmpeg
contents:
  - src: usr
    dst: /usr
    type: tree
scripts:
  postinstall: postinst
  preremove: prerm
