// The version of these headers. bt_version() gives that of the library that was loaded.
// Every other header includes this one. Those of 0.1.0 lack it, so `#ifdef BT_VERSION_MAJOR` tells them apart.
#pragma once

#define BT_VERSION_MAJOR 0
#define BT_VERSION_MINOR 2
#define BT_VERSION_PATCH 0

// One number that grows with the version, as in `#if BT_VERSION >= BT_MAKE_VERSION(0, 2, 0)`.
#define BT_MAKE_VERSION(major, minor, patch) ((major) * 1000000 + (minor) * 1000 + (patch))
#define BT_VERSION BT_MAKE_VERSION(BT_VERSION_MAJOR, BT_VERSION_MINOR, BT_VERSION_PATCH)

// Such as "0.2.0".
#define BT_VERSION_STRING BTI_DOTTED(BT_VERSION_MAJOR, BT_VERSION_MINOR, BT_VERSION_PATCH)
#define BTI_DOTTED(major, minor, patch) BTI_QUOTED(major) "." BTI_QUOTED(minor) "." BTI_QUOTED(patch)
#define BTI_QUOTED(number) #number
