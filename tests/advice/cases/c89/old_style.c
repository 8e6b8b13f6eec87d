static count; /* implicit-int: type defaults to 'int' in declaration of 'count' */

int twice(n) /* implicit-int: type of 'n' defaults to 'int' */
{
    if (count) return; /* return-type */
    return add(n, n); /* implicit-function-declaration: implicit declaration of function 'add' */
}

int main(void)
{
    twice(1);
} /* return-type: control reaches end of 'main', whose exit status is then undefined in C89 */
