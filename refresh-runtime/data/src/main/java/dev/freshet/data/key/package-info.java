/**
 * Rows as byte strings that sort as the rows do, and the ordered store that holds them. Operator
 * state, locators and sorting all use this one form, so it is part of the storage format.
 */
package dev.freshet.data.key;
