unsigned score;
static unsigned char lives = 3;
int twice(int n);

static int helper(int n)
{
    int total = 0;
    for (int i = 0; i < n; i++) {
        total += i;
    }
    return total;
}

int main(void)
{
    score = 0;
    while (lives) {
        score += helper(20) + twice(2);
        lives--;
    }
    return 0;
}
