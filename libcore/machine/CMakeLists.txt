wyvern_core_part(machine
    bus.c device_requests.c devices.c interrupts.c machine.c memory.c pia.c ram.c sam.c sound.c target.c
    relatives.c timing.c wiring.c
    alone/alone.c alone/fast.c alone/fast_metered.c alone/memory.c alone/observed.c alone/state.c
    run/by_address.c run/by_address_metered.c run/loop.c run/observed.c run/run.c
    run/skipping.c run/uniform.c run/uniform_metered.c
    snapshot/checkpoint.c snapshot/devices.c snapshot/snapshot.c snapshot/state.c
    video/artifacts.c video/counter.c video/frames.c video/rows.c
    video/vdg.c video/video.c video/watch.c)
