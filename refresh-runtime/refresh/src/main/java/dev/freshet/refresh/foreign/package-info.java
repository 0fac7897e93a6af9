/** Tables in outside databases: their servers, their Secrets, and reading them by key. */
package dev.freshet.refresh.foreign;
