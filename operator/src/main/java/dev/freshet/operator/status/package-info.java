/** Works out, without I/O, what a resource's conditions should say. */
package dev.freshet.operator.status;
