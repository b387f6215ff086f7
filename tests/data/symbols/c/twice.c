static int helper(int n) { return n + n; }

int twice(int n)
{
    return helper(n);
}
