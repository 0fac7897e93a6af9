/** Foreign tables, on real servers and on files that their own libraries write. */
package dev.freshet.e2e.foreign;
