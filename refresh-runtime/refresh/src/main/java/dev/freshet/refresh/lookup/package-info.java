/** The warehouse's tables as the dimensions of lookup joins. */
package dev.freshet.refresh.lookup;
