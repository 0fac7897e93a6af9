/** How old a partition is, and what a table does with old ones. */
package dev.freshet.refresh.age;
