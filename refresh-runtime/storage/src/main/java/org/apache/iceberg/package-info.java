/** Holds one class of Freshet's, which needs package access to Iceberg's format writers. */
package org.apache.iceberg;
