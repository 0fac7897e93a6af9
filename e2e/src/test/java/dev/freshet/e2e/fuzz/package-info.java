/**
 * Random queries under random changes, compared with PostgreSQL. Every query has one right answer:
 * whatever depends on an order is given one in which only equal rows tie.
 */
package dev.freshet.e2e.fuzz;
