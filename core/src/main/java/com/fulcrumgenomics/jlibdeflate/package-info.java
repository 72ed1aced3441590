/**
 * Java 8 bindings for the native library of jlibdeflate, whose own classes need Java 11.
 *
 * <p>The library looks up all four classes and their native methods by name as it loads, so none
 * may be renamed, relocated or left out, even where it is never called.
 */
package com.fulcrumgenomics.jlibdeflate;
